defaults: {program: {main: A}, expect: {error: StackOverflowError, message: m}}
cases:
- name: a
  requires: {java: ">=8, <21", vm: [builtin, not zero], gc: serial}
  overrides: [{when: {java: [8-11, 17+]}, expect: {error: none}}, {vm: builtin, exit: 2, known-failure: r}]
- {name: b, overrides: {builtin: {flags: -ea}}, known-failure: {reason: r, when: {java: {min: 9}}}}
