# For the checks that follow a page of the manual, outside the checkout.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# block PAGE LANGUAGE NUMBER prints that block of code, counted from 1.
block() {
  awk -v fence='```'"$2" -v wanted="$3" '
    $0 == "```" { inside = 0 }
    inside { print; found = 1 }
    $0 == fence { inside = ++count == wanted }
    END { exit !found }' "$root/docs/$1"
}
