# Clojure boots its core library and compiles protocols, macros and transactions.
# jars: clojure
java -cp "$jars" clojure.main "$here/script.clj"
