# jtreg, itself on the stock VM, runs a passing and a failing test on the VM that -javaoption selects.
options=(-javaoption:-Dexpected.vm=OpenJDK)
if [[ -v JDK_ALTERNATE_VM ]]; then options=("-javaoption:-XXaltjvm=$JDK_ALTERNATE_VM" -javaoption:-Dexpected.vm=Spillway); fi
unset JDK_ALTERNATE_VM
status=0
jtreg -J-XX:TieredStopAtLevel=1 -jdk:"$JAVA_HOME" -noreport -w work -v1 "${options[@]}" "$here/suite" >log || status=$?
grep -E '^(Passed|FAILED|Error|Test results)' log
grep -h '^execStatus' work/*.jtr
echo "exit status $status"
rm -r work log
