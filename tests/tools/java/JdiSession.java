import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.sun.jdi.*;
import com.sun.jdi.connect.*;
import com.sun.jdi.event.*;
import com.sun.jdi.request.*;
import java.util.*;

/** Debugs through JDI, as an IDE does, and prints what it sees. Arguments: the port, and `tour`, `swap` or `fault`. */
public class JdiSession {
    static VirtualMachine vm;
    static EventRequestManager requests;

    static <E extends Event> E runTo(Class<E> kind) throws Exception {
        vm.resume();
        return await(kind);
    }

    static <E extends Event> E await(Class<E> kind) throws Exception {
        while (true) {
            EventSet events = vm.eventQueue().remove();
            for (Event event : events)
                if (kind.isInstance(event)) return kind.cast(event);
            events.resume();
        }
    }

    static <E extends Event> E once(EventRequest request, Class<E> kind) throws Exception {
        request.enable();
        E event = runTo(kind);
        requests.deleteEventRequest(request);
        return event;
    }

    static String text(Value value) {
        if (value instanceof ArrayReference array) return array.type().name() + " of " + array.length();
        return value instanceof ObjectReference && !(value instanceof StringReference) ? value.type().name() : "" + value;
    }

    static void show(String what, StackFrame frame) throws Exception {
        Map<String, String> locals = new TreeMap<>();
        frame.getValues(frame.visibleVariables()).forEach((local, value) -> locals.put(local.name(), text(value)));
        System.out.println(what + " at " + frame.location() + " " + locals);
    }

    static void step(ThreadReference thread, int depth) throws Exception {
        StepRequest step = requests.createStepRequest(thread, StepRequest.STEP_LINE, depth);
        step.addClassExclusionFilter("java.*");
        once(step, StepEvent.class);
        show("step " + depth, thread.frame(0));
    }

    static void changeThings(ThreadReference thread, ClassType type) throws Exception {
        StackFrame frame = thread.frame(0);
        ObjectReference account = frame.thisObject();
        frame.setValue(frame.visibleVariableByName("interest"), vm.mirrorOf(7L));
        account.setValue(type.fieldByName("balance"), vm.mirrorOf(1000L));
        Value result = type.invokeMethod(thread, type.methodsByName("countDown").get(0), List.of(vm.mirrorOf(2)), 0);
        System.out.println("called: " + result + ", calls " + type.getValue(type.fieldByName("calls")));
        ObjectReference names = (ObjectReference) account.getValue(type.fieldByName("names"));
        System.out.println("instances " + type.instances(0).size() + ", referrers " + names.referringObjects(0).equals(List.of(account)));
        thread.frame(0).setValue(thread.frame(0).visibleVariableByName("note"), vm.mirrorOf("changed"));
    }

    static void watchCalls(ClassType type) throws Exception {
        MethodEntryRequest entries = requests.createMethodEntryRequest();
        MethodExitRequest exits = requests.createMethodExitRequest();
        entries.addClassFilter(type);
        exits.addClassFilter(type);
        entries.enable();
        exits.enable();
        for (int i = 0; i < 4; i++) {
            LocatableEvent event = runTo(LocatableEvent.class);
            String result = event instanceof MethodExitEvent exit ? "returns " + exit.returnValue() : "enters";
            System.out.println(event.location().method().name() + " " + result);
        }
        requests.deleteEventRequests(List.of(entries, exits));
    }

    static ClassType debuggee() throws Exception {
        ClassPrepareRequest prepare = requests.createClassPrepareRequest();
        prepare.addClassFilter("Debuggee");
        return (ClassType) once(prepare, ClassPrepareEvent.class).referenceType();
    }

    static ThreadReference runToLine(ClassType type, int line) throws Exception {
        return once(requests.createBreakpointRequest(type.locationsOfLine(line).get(0)), BreakpointEvent.class).thread();
    }

    /** Replaces `deposit` while it runs, and leaves `main` as it is. */
    static void swap() throws Exception {
        ClassType type = debuggee();
        ThreadReference main = runToLine(type, 12);
        String file = new String(JdiSession.class.getResourceAsStream("Debuggee.class").readAllBytes(), ISO_8859_1);
        char multiply = 0x6B, add = 0x63, toLong = 0x8F;
        vm.redefineClasses(Map.of(type, file.replace("" + multiply + toLong, "" + add + toLong).replace("note", "memo").getBytes(ISO_8859_1)));
        System.out.println("obsolete: " + main.frames().stream().map(frame -> frame.location().method().isObsolete()).toList());
        show("the new body", runToLine(type, 14).frame(0));
        step(main, StepRequest.STEP_OUT);
        show("the old caller", runToLine(type, 29).frame(0));
    }

    static void tour() throws Exception {
        ClassType type = debuggee();
        System.out.println(type.sourceName() + " " + type.fields() + " " + type.methods().size() + " " + type.modifiers());
        ThreadReference main = runToLine(type, 28);
        show("breakpoint in " + main.name(), main.frame(0));
        step(main, StepRequest.STEP_INTO);
        step(main, StepRequest.STEP_OVER);
        step(main, StepRequest.STEP_OVER);
        changeThings(main, type);
        show("caller", main.frame(1));

        Field balance = type.fieldByName("balance");
        WatchpointEvent read = once(requests.createAccessWatchpointRequest(balance), AccessWatchpointEvent.class);
        System.out.println("reads " + read.valueCurrent() + " at " + read.location());
        var write = once(requests.createModificationWatchpointRequest(balance), ModificationWatchpointEvent.class);
        System.out.println("writes " + write.valueToBe() + " to " + text(write.object()));
        step(main, StepRequest.STEP_OVER);
        step(main, StepRequest.STEP_OUT);
        watchCalls(type);

        ExceptionRequest thrown = requests.createExceptionRequest(null, true, true);
        thrown.addClassFilter(type);
        ExceptionEvent exception = once(thrown, ExceptionEvent.class);
        System.out.println(text(exception.exception()) + " from " + exception.location() + " to " + exception.catchLocation());

        Location countDown = type.methodsByName("countDown").get(0).location();
        ThreadReference worker = once(requests.createBreakpointRequest(countDown), BreakpointEvent.class).thread();
        MonitorInfo held = worker.ownedMonitorsAndFrames().get(0);
        System.out.println(worker.name() + " of " + worker.threadGroup().name() + " holds " + text(held.monitor()) + " at depth "
                           + held.stackDepth() + ", owner " + held.monitor().owningThread().name() + ", suspended "
                           + main.isSuspended() + ", listed " + vm.allThreads().containsAll(List.of(main, worker)));
    }

    /** Asks for nothing: the VM stops by itself. */
    static void fault() throws Exception {
        ThreadReference thread = runTo(StepEvent.class).thread();
        Thread.sleep(1500); // longer than the case's timeout
        for (ThreadReference other : vm.allThreads()) other.frames();
        StackFrame frame = thread.frames().stream().filter(each -> each.location().declaringType().name().equals("Main")).findFirst().get();
        show("stopped", frame);
    }

    public static void main(String[] args) throws Exception {
        AttachingConnector sockets = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().endsWith("SocketAttach")).findFirst().get();
        Map<String, Connector.Argument> arguments = sockets.defaultArguments();
        arguments.get("hostname").setValue("127.0.0.1");
        arguments.get("port").setValue(args[0]);
        vm = sockets.attach(arguments);
        requests = vm.eventRequestManager();
        await(VMStartEvent.class);
        switch (args[1]) {
            case "tour" -> tour();
            case "swap" -> swap();
            default -> fault();
        }
        runTo(VMDeathEvent.class);
    }
}
