# Sweeps of the JDK. Several of them fail: docs/sweep.md says what they find.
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
