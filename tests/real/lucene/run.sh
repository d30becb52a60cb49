# Lucene indexes text into mapped files, merges the segments and ranks results.
# jars: lucene-core-8.7.0 lucene-queryparser-8.7.0
java -cp "$jars:$prepared" Search
rm -r index
