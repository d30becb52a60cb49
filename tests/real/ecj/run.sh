# The Eclipse compiler compiles ASM and JOpt Simple to the same class files.
# jars: eclipse-jdt-core
java -cp "$jars" org.eclipse.jdt.internal.compiler.batch.Main -17 -g -nowarn -proc:none -d classes "@$prepared/sources" 2>&1
find classes -name '*.class' | wc -l
