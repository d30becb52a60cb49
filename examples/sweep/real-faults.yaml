# Sweeps of the JDK and of three libraries. Most of them fail: docs/sweep.md says what they find.
# The libraries are Debian's libguava-java, libcommons-collections3-java and libh2-java.
defaults:
  program: {files: JdkCollections.java}
  sweep: {regions: heap}

cases:
  - {name: array-deque, sweep: {class: JdkCollections$OfArrayDeque}}
  - {name: hash-set, sweep: {class: JdkCollections$OfHashSet}}
  - {name: concurrent-hash-map, sweep: {class: JdkCollections$OfConcurrentHashMap}}
  - {name: concurrent-skip-list-set, sweep: {class: JdkCollections$OfConcurrentSkipListSet}}
  - {name: array-list, sweep: {class: JdkCollections$OfArrayList}}
  - {name: tree-set, sweep: {class: JdkCollections$OfTreeSet}}
  - {name: linked-blocking-queue, sweep: {class: JdkCollections$OfLinkedBlockingQueue}}
  - name: thread-pool
    program: {files: JdkThreadPool.java}
    sweep: {class: JdkThreadPool}
  - name: guava-multimap
    program: {files: GuavaMultimap.java, classpath: /usr/share/java/guava.jar}
    sweep: {class: GuavaMultimap}
  - name: commons-bidi-map
    program: {files: CommonsBidiMap.java, classpath: /usr/share/java/commons-collections3.jar}
    sweep: {class: CommonsBidiMap}
  - name: h2-store
    program: {files: H2Store.java, classpath: /usr/share/java/h2.jar}
    sweep: {class: H2Store}
