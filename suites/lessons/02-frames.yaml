lesson:
  title: Frames, locals and the operand stack, bytecode by bytecode
  parts:
    - text: >
        Each call gets a frame. It has numbered slots for the local variables, and an operand stack on which bytecodes
        do their work. The thread's program counter (pc) says which bytecode is next.
      case: a postfix increment is overwritten by its assignment
      ask: What does it print?
      choices: ["10", "12"]
      answer: 1
      show: bytecodes
      then: >
        `iload_1` pushes the old value, 5. `iinc` then raises the local variable to 6 without touching the operand
        stack, and `istore_1` stores the 5 over it.

        Look at the call too. The argument leaves the operand stack of `main` and becomes a local variable in a new
        frame, whose pc starts at 0. `ireturn` discards that frame and pushes the result in the caller's.
    - heading: The fix
      case: an increment alone changes the variable
      show: bytecodes
      then: Now `iinc` is all there is, and nothing old is stored back.
  summary: >
    A frame is local variables plus an operand stack, and the compiler fixes the size of both. A call pushes a frame
    and a return pops it. No collector is involved.

defaults:
  tags: [lesson]
  limits: {heap: 8m}

cases:
  - name: a postfix increment is overwritten by its assignment
    why: The value of a postfix increment is the variable's old value (JLS 15.14.2).
    program:
      java: |
        public class Count {
            static int twice(int n) {
                return n + n;
            }

            public static void main(String[] args) {
                int count = 5;
                count = count++;
                System.out.println(twice(count));
            }
        }
    expect: {stdout: "10"}

  - name: an increment alone changes the variable
    why: A postfix increment stores the sum back into the variable (JLS 15.14.2).
    program:
      java: |
        public class Count {
            static int twice(int n) {
                return n + n;
            }

            public static void main(String[] args) {
                int count = 5;
                count++;
                System.out.println(twice(count));
            }
        }
    expect: {stdout: "12"}
