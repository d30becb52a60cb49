lesson:
  title: The == and intern() puzzles, under JDK 6 and today
  parts:
    - text: >
        `==` asks whether two references name the same object. The answer for Strings depends on the string pool, and
        the pool changed with JDK 7. This program runs under the old rules and the current ones.
      case: intern copies under JDK 6, and keeps the caller's string today
      vms: ["builtin:jdk6", builtin]
      ask: Which line differs between the two runs?
      choices: [Line A, Line B, Line C, None of them]
      answer: 3
      then: >
        A is false on both, since `new` always makes another object. B is true on both, since the literal is the pool's
        String.

        In C the text is new to the pool. JDK 6 kept the pool's Strings in PermGen, so it copied `built` there and
        returned the copy. Today the pool just refers to `built`, where it is in the heap.
    - heading: The fix
      text: Compare texts with `equals`, and the answer is the same on every JVM.
      case: equals compares the text
      vms: ["builtin:jdk6", builtin]
  summary: >
    `s.intern() == t.intern()` holds exactly when `s.equals(t)`. Whether `s.intern() == s` holds depends on the JVM,
    and on what ran before.

defaults:
  tags: [lesson]
  limits: {heap: 8m}

cases:
  - name: intern copies under JDK 6, and keeps the caller's string today
    why: Up to JDK 6, HotSpot copied a string into PermGen to intern it.
    program:
      java: |
        public class Puzzle {
            public static void main(String[] args) {
                String literal = "sluice";
                String copy = new String(literal);
                String built = literal.concat("-7");
                String pooled = built.intern();
                System.out.println("A " + (copy == literal));
                System.out.println("B " + (copy.intern() == literal));
                System.out.println("C " + (pooled == built));
            }
        }
    expect: {stdout: [A false, B true, C true]}
    overrides:
      - when: {vm: "builtin:jdk6"}
        expect: {stdout: [A false, B true, C false]}

  - name: equals compares the text
    why: String.equals compares the sequences of characters.
    program:
      java: |
        public class Puzzle {
            public static void main(String[] args) {
                String literal = "sluice";
                String copy = new String(literal);
                String built = literal.concat("-7");
                String pooled = built.intern();
                System.out.println("A " + copy.equals(literal));
                System.out.println("B " + copy.intern().equals(literal));
                System.out.println("C " + pooled.equals(built));
            }
        }
    expect: {stdout: [A true, B true, C true]}
