#!/bin/sh
# Runs a command in a network namespace that has loopback alone. Exits 77 if none can be made.
PATH=$PATH:/usr/sbin:/sbin
unshare --map-root-user --net ip link set lo up || exit 77
exec unshare --map-root-user --net sh -c 'ip link set lo up && exec "$@"' sh "$@"
