# Reads "MARK GROUP" lines. When its input ends, because the peer closed it or died, it stops the processes that the
# last line named: those of that process group and, where /proc tells, any that left the group but carry the mark.
while read -r next_mark next_group; do mark=$next_mark group=$next_group; done
[ -n "$mark" ] || exit 0

signal() {
  found=1
  for target in ${group:+"-$group"} $(grep -lsxzF "PEERDECK_RUN=$mark" /proc/[0-9]*/environ | cut -d/ -f3); do
    kill -s "$1" -- "$target" && found=0
  done
  return $found
}

signal TERM
signal CONT
for _ in 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20; do
  signal 0 || exit 0
  sleep 0.05
done
signal KILL
signal KILL
