"""What Berm raises."""

from enum import StrEnum, auto


class ErrorCode(StrEnum):
    """The kind of a failure. Each equals its name in lower case, such as "not_found"."""

    BAD_INPUT = auto()
    LIMIT = auto()
    NOT_FOUND = auto()
    ALREADY_EXISTS = auto()
    BUSY = auto()
    CONFLICT = auto()
    DAMAGED = auto()
    DISK_FULL = auto()
    CANCELLED = auto()
    NEWER_VERSION = auto()
    IO = auto()
    UNAVAILABLE = auto()


class Error(Exception):
    """Berm refused something, and changed nothing. Act on `code`: the wording may change."""

    __module__ = "berm"

    def __init__(self, message: str = "", code: str = ErrorCode.BAD_INPUT) -> None:
        super().__init__(message)
        self.code = ErrorCode(code)
