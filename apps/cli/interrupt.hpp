#pragma once

/// How a command ends on Ctrl+C, SIGTERM or SIGHUP: within a second, having changed nothing. Work
/// that reports its progress is cancelled, and cleans up after itself. If the program is still
/// running shortly after that, it is stopped where it stands.

namespace berm::cli {

void watch_for_interrupts();

bool is_interrupted();

/// To be called just before a command changes a file for good. False if it has been interrupted; if
/// not, it ignores interrupts from now on, since it is about to succeed.
bool pass_point_of_no_return();

/// Prints a line, removes the half-written files and the leases that the program has open, and
/// exits with 1. It is safe in a signal handler, and allocates nothing.
[[noreturn]] void stop_at_once(const char* line);

}  // namespace berm::cli
