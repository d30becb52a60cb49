# The JUnit 5 console runs nested, parameterised and dynamic tests.
# jars: junit-platform-console junit-platform-launcher junit-platform-engine junit-platform-commons junit-platform-reporting junit-jupiter-api junit-jupiter-engine junit-jupiter-params opentest4j apiguardian-api picocli univocity-parsers
status=0
java -cp "$jars:$prepared" org.junit.platform.console.ConsoleLauncher --disable-ansi-colors --select-class TextTest |
    grep -v '^Test run finished after' | sed -E 's/ [0-9]+ ms//' || status=$?
echo "exit status $status"
