# The H2 database fills tables on disk, and a second process queries them.
# jars: h2
java -cp "$jars" org.h2.tools.RunScript -url jdbc:h2:./shop -script "$here/fill.sql"
java -cp "$jars" org.h2.tools.RunScript -url jdbc:h2:./shop -script "$here/query.sql" -showResults
rm shop.*
