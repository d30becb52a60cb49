x-base: &base {program: {main: A}, flags: -ea "-Da=b c"}
cases:
- {<<: *base, name: a, matrix: {gc: [serial, G1GC], limits: {heap: [8m, 9m]}, flags: [[], -Xint]}}
---
cases:
- {<<: [*base], name: b, matrix: [{name: x, direct: 0, expect: {error: none}}, {limits: {stack: ~}}]}
