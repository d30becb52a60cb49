# Groovy compiles and runs a script that uses its metaclasses and AST transformations.
# jars: groovy-all
java -cp "$jars" groovy.ui.GroovyMain "$here/script.groovy"
