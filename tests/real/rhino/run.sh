# Rhino runs JavaScript, both interpreted and compiled to class files.
# jars: js
for level in -1 9; do java -cp "$jars" org.mozilla.javascript.tools.shell.Main -version 200 -opt "$level" "$here/script.js"; done
