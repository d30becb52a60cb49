lesson:
  title: The class file, its constant pool, the run-time constant pool and the string pool
  parts:
    - text: >
        Three things are called a pool. A class file has a constant pool: a table of the names and literals that its
        bytecodes use. When the class is loaded, that becomes its run-time constant pool, in the method area, where each
        name is resolved to the real class, field, method or String. The string pool is one table for the whole JVM,
        through which equal literals become the same String.

        This program reads its own class file, and looks for three texts in it.
      case: javac folds constant expressions into one literal
      ask: Which of the texts are in the class file?
      choices:
        - All three
        - Only `spill` and `way`, which are joined at run time
        - Only `spillway`
      answer: 3
      then: The compiler joins constants itself, so the class file has one entry for the result, and none for the parts.
    - heading: When is an entry resolved?
      text: >
        `intern()` gives the pool's String for a text. If the pool has none, it adds the one that it was called on.
      case: a literal is resolved when it is first run
      ask: The literal on line 5 is in the class file from the start. What does it print?
      choices:
        - "`false`: the literal entered the string pool when the class was loaded"
        - "`true`: the literal is resolved on line 5, and finds the String of line 3"
      answer: 2
      show: constants
      then: >
        An entry stays a mere name until a bytecode first uses it, and the one on line 7 never becomes a String at all.
    - heading: The other way round
      case: a literal that ran first is the pool's string
      then: >
        Now the literal runs first, so the pool has its String already, and `built` stays a different object. The fix
        for code that depends on such an order is `equals`, which is true both times.
  summary: >
    The constant pool is in the file. The run-time constant pool is its loaded form, one for each class, resolved
    entry by entry. The string pool is shared, and its Strings are ordinary objects in the heap.

defaults:
  tags: [lesson]
  limits: {heap: 8m}
  requires: {java: 17+}

cases:
  - name: javac folds constant expressions into one literal
    why: A constant expression is evaluated at compile time (JLS 15.29).
    program:
      java: |
        public class Folded {
            static final String NAME = "spill" + "way";

            public static void main(String[] args) throws Exception {
                byte[] bytes = Folded.class.getResourceAsStream("Folded.class").readAllBytes();
                String file = new String(bytes, "ISO-8859-1");
                for (String text : args) {
                    String entry = "\1\0" + (char) text.length() + text; // tag, length, text
                    System.out.println(text + ": " + file.contains(entry));
                }
            }
        }
      args: [spill, way, spillway]
    expect: {stdout: ["spill: false", "way: false", "spillway: true"]}

  - name: a literal is resolved when it is first run
    why: A JVM may resolve each symbolic reference when it is used (JVMS 5.4), and HotSpot does.
    requires: {vm: "not builtin:jdk6"}
    program:
      java: |
        public class Lazy {
            public static void main(String[] args) {
                String built = "flood".concat("gate");
                built.intern();
                String literal = "floodgate";
                System.out.println(built == literal);
                if (args.length > 0) System.out.println("never run");
            }
        }
    expect: {stdout: "true"}

  - name: a literal that ran first is the pool's string
    why: String.intern returns the pool's string if there is an equal one.
    program:
      java: |
        public class Lazy {
            public static void main(String[] args) {
                String literal = "floodgate";
                String built = "flood".concat("gate");
                built.intern();
                System.out.println(built == literal);
                System.out.println(built.equals(literal));
            }
        }
    expect: {stdout: ["false", "true"]}
