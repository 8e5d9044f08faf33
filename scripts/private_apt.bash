# private_apt FOLDER "KIND SUITE"... makes `work`, a scratch folder beside FOLDER, and `apt`, an
# apt-get that knows only those suites of this machine's Debian mirror, and changes nothing outside it.
# shellcheck shell=bash

private_apt() {
  mkdir -p "$(dirname "$1")"
  work=$(mktemp -d "$1.XXXXXX")
  trap 'rm -rf "$work"' EXIT
  mkdir -p "$work"/{lists/partial,cache/archives/partial,parts}
  local mirror source
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
  for source in "${@:2}"; do
    echo "${source% *} ${mirror:?apt knows no Debian mirror; run apt-get update} ${source#* } main"
  done >"$work/list"
  apt=(apt-get -qq -oDir::Etc::SourceList="$work/list" -oDir::Etc::SourceParts="$work/parts"
    -oDir::State::Lists="$work/lists" -oDir::State::status=/dev/null -oDir::Cache="$work/cache"
    -oAPT::Sandbox::User="$(id -un)")
  "${apt[@]}" update
}
