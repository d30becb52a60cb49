# Ant compiles, packs and runs a project.
# jars: ant ant-launcher
java -cp "$jars" org.apache.tools.ant.Main -f "$here/build.xml" -Dbasedir="$PWD" | grep -v '^Total time'
