# Each way to start a program, and the options that change what it sees.
launch() {
    local status=0
    echo "--- $*"
    java "$@" 2>&1 || status=$?
    echo "exit status $status"
}
jar=$prepared/app.jar

launch -jar "$jar" "two words" é
launch -cp "$prepared/*" -Dcolour=grün demo.Main 42
launch -jar "$jar" "no number"
launch -p "$jar" -m app
launch -p "$jar" --patch-module app="$prepared/patch" --add-opens java.base/java.lang=app --add-modules java.sql -m app
launch --limit-modules java.base --add-opens=java.base/java.lang=ALL-UNNAMED -jar "$jar"
launch -Xbootclasspath/a:"$prepared/patch" -jar "$jar"
launch "$here/src/Script.java" argument
launch -ea -jar "$jar"
launch -ea:demo... -da:demo.Text -esa -jar "$jar"
launch -ea:... -ea:java.lang... -jar "$jar"
printf '%s\n' '# a comment' '-Dcolour="light blue"' "-jar $jar" >arguments
launch @arguments
JAVA_TOOL_OPTIONS="-Dcolour='dark red' -ea" launch -jar "$jar"
_JAVA_OPTIONS=-Dcolour=last launch -Dcolour=first -jar "$jar"
launch -Xint -Xshare:off -Xss1m -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -XX:-UsePerfData -server -jar "$jar"
launch -verbose:class -jar "$jar" | grep -o 'demo\.[A-Za-z]* source: .*'
launch -p "$jar" --describe-module app
launch --dry-run -jar "$jar"

launch -cp "$jar" demo.Missing
launch -cp "$jar" demo.Text
launch -cp "$prepared/app/demo" Main
launch -m missing/demo.Main
launch -XX:+NoSuchFlag -jar "$jar"
launch -Xnonsense -jar "$jar"
launch -Xmx1q -jar "$jar"
launch -Djava.ext.dirs=extensions -jar "$jar"
launch -Djava.endorsed.dirs=standards -jar "$jar"
launch -Dcom.sun.management.config.file=missing -jar "$jar"
launch --patch-module app -jar "$jar"
launch --patch-module java.base=first --patch-module java.base=second -jar "$jar"
