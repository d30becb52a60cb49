# javac compiles ASM and JOpt Simple to the same class files, with the same warnings.
javac -g -Xlint:all -d classes "@$prepared/sources" 2>&1
find classes -name '*.class' | wc -l
