# Sweeps of three libraries. Two of them fail: docs/sweep.md says what they find.
# They need Debian's libguava-java, libcommons-collections3-java and libh2-java.
defaults:
  sweep: {regions: heap}

cases:
  - name: guava-multimap
    program: {files: GuavaMultimap.java, classpath: /usr/share/java/guava.jar}
    sweep: {class: GuavaMultimap}
  - name: commons-bidi-map
    program: {files: CommonsBidiMap.java, classpath: /usr/share/java/commons-collections3.jar}
    sweep: {class: CommonsBidiMap}
  - name: h2-store
    program: {files: H2Store.java, classpath: /usr/share/java/h2.jar}
    sweep: {class: H2Store}
