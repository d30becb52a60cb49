defaults: {limits: {heap: 16m, young: 2 MiB}, timeout: 2s, program: {java: x}}
cases:
- name: a
  faults: [{exhaust: heap, at: {method: A.b, call: 2}, leave: 1k, until: exit}, {fail: stack, at: A.java:3, times: always}]
  expect: {error: OutOfMemoryError, region: heap, in: A.b, caught: true, exit: 1, stdout: [a, b]}
- {name: b, program: {jasm: y, native: z, classpath: "*:.", args: c}, sweep: {class: B, regions: heap}}
