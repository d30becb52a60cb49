// flags: -Xrs
import static support.Show.*;

import sun.misc.Signal;

/** Under -Xrs the shutdown signals cannot be handled, and the handler of any other is accepted and never runs. */
public class ReducedSignals {
    public static void main(String[] args) throws Exception {
        for (String name : new String[] {"USR1", "WINCH", "TERM", "INT", "HUP", "QUIT"}) {
            Signal signal = new Signal(name);
            attempt("handle " + name, () -> Signal.handle(signal, caught -> System.out.println("caught " + caught)));
            attempt("raise " + name, () -> Signal.raise(signal));
        }
        Thread.sleep(100); // a handler that is wrongly run gets time to say so
    }
}
