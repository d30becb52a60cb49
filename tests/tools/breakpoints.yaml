# Each trigger is a breakpoint in a place where the VM takes a shortcut.
defaults:
  program:
    java: |
      public class Main {
          static int work() { return "abc".hashCode() + new Object().hashCode(); }
          public static void main(String[] args) {
              int turn = 0;
              try {
                  for (; turn < 300_000; turn++)
                      work();
              } catch (StackOverflowError e) { System.out.println("in turn " + turn); }
          }
      }
  expect: {error: StackOverflowError, stdout: in turn 199}

cases:
  - name: a line of a method that is already running
    faults: [{exhaust: stack, at: {line: Main.java:7, call: 200000}}]
  - name: a method that has an intrinsic
    faults: [{exhaust: stack, at: {method: java.lang.String.hashCode, call: 200000}}]
  - name: the constructor of Object
    faults: [{exhaust: stack, at: {method: java.lang.Object.<init>, call: 200000}}]
