# Reports two types of one name outside anonymous namespaces. The linker would
# silently give both the inline members of one.

FNR == 1 || /^} \/\/ namespace$/ { anonymous = 0 }
/^namespace [{]$/ { anonymous = 1 }

!anonymous && /^(struct|class) [A-Za-z0-9]+ (final )?[{:]/ {
  if ($2 in defined) {
    print FILENAME ":" FNR ": error: " $2 " is also defined in " defined[$2]
    status = 1
  }
  defined[$2] = FILENAME
}

END { exit status }
