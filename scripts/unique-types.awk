# Reports two types of one name outside anonymous and inline namespaces. The
# linker would silently give both the inline members of one.

FNR == 1 || /^} \/\/ namespace/ { apart = 0 }
/^(namespace|inline namespace [a-z]+) [{]$/ { apart = 1 }

!apart && /^(struct|class) [A-Za-z0-9]+ (final )?[{:]/ {
  if ($2 in defined) {
    print FILENAME ":" FNR ": error: " $2 " is also defined in " defined[$2]
    status = 1
  }
  defined[$2] = FILENAME
}

END { exit status }
