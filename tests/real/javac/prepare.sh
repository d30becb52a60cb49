# Two libraries that the JDK's sources bundle, moved to their own packages so that they compile outside its modules.
jar xf "$JAVA_HOME/lib/src.zip" java.base/jdk/internal/org/objectweb/asm jdk.internal.opt/jdk/internal/joptsimple
mkdir -p src/org/objectweb/asm
mv java.base/jdk/internal/org/objectweb/asm/*.java src/org/objectweb/asm
mv jdk.internal.opt/jdk/internal/joptsimple src
find src -name '*.java' | sort >sources
xargs sed -i 's/jdk\.internal\.//g' <sources
sed -i "s|^|$PWD/|" sources
