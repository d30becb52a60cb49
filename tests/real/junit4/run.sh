# JUnit 4 runs tests that pass, fail and are skipped, and reports the same stack traces.
# jars: junit4 hamcrest
status=0
java -cp "$jars:$prepared" org.junit.runner.JUnitCore StackTest | grep -v '^Time:' || status=$?
echo "exit status $status"
