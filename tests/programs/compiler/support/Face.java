/** The interface through which the classes of RandomPrograms call each other. */
public interface Face {
    Node declared(double d, Node n);
}
