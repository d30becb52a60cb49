// Parent and child print each other, through the JDK's frames, in a thread of their own.
// expect: which comes back to the same Family$
// expect: suspect:   Family$Parent.toString(Family.java:11) -> Family$Child.toString(Family.java:16)
// expect: StackOverflowError in thread "printer"
// expect: leave the way back out
import java.util.*;

public class Family {
    static class Parent {
        final List<Child> children = new ArrayList<>();
        public String toString() { return "parent of " + children; }
    }

    static class Child {
        Parent parent;
        public String toString() { return "child of " + parent; }
    }

    public static void main(String[] args) {
        Child child = new Child();
        child.parent = new Parent();
        child.parent.children.add(child);
        new Thread(child.parent::toString, "printer").start();
    }
}
