// stress: 2003
import java.lang.module.*;
import java.lang.ref.WeakReference;
import java.util.*;

/** Bytecode reaches another module's class only if it reads that module and the package is exported to it. */
public class NamedModules {
    static final List<String> CLASSES = """
            class a/User
            method use ()V static : ldc class b/Used | return
            method useUnnamed ()V static : ldc class c/Loose | return
            class b/Used two
            class c/Loose two""".lines().toList();

    static ModuleFinder finderOf(ModuleDescriptor... descriptors) {
        Set<ModuleReference> references = new HashSet<>();
        for (ModuleDescriptor descriptor : descriptors)
            references.add(new ModuleReference(descriptor, null) {
                @Override public ModuleReader open() { throw new UnsupportedOperationException(); }
            });
        return new ModuleFinder() {
            @Override public Set<ModuleReference> findAll() { return references; }
            @Override public Optional<ModuleReference> find(String name) {
                return references.stream().filter(each -> each.descriptor().name().equals(name)).findAny();
            }
        };
    }

    static ModuleLayer.Controller define(ClassLoader one, ClassLoader two, ModuleDescriptor.Builder b) {
        ModuleFinder finder = finderOf(ModuleDescriptor.newModule("a").exports("a").build(), b.version("1.2").build());
        Configuration graph = ModuleLayer.boot().configuration().resolve(finder, ModuleFinder.of(), Set.of("a", "b"));
        return ModuleLayer.defineModules(graph, List.of(ModuleLayer.boot()), name -> name.equals("a") ? one : two);
    }

    interface Change {
        void apply(ModuleLayer.Controller controller, Module a, Module b);
    }

    static WeakReference<?> run(String title, String method, ModuleDescriptor.Builder b, Change change) throws Exception {
        System.out.println(title);
        ClassLoader one = Scenarios.loaderOf(CLASSES);
        ModuleLayer.Controller controller = define(one, Scenarios.otherLoader(one), b);
        ModuleLayer layer = controller.layer();
        change.apply(controller, layer.findModule("a").orElseThrow(), layer.findModule("b").orElseThrow());
        try {
            one.loadClass("a.User").getMethod(method).invoke(null);
            Scenarios.show("allowed");
            Scenarios.show((String) one.loadClass("b.Used").getConstructor().newInstance());
        } catch (ReflectiveOperationException | ClassCastException e) {
            Scenarios.showFailure(e);
        }
        return new WeakReference<>(one);
    }

    static ModuleDescriptor.Builder closed() {
        return ModuleDescriptor.newModule("b").packages(Set.of("b"));
    }

    public static void main(String[] args) throws Exception {
        Change nothing = (controller, a, b) -> {}, reads = (controller, a, b) -> controller.addReads(a, b);
        List<WeakReference<?>> loaders = List.of(
                run("exported but not read", "use", closed().exports("b"), nothing),
                run("read but not exported", "use", closed(), reads),
                run("both", "use", closed().exports("b"), reads),
                run("exported to another", "use", closed().exports("b", Set.of("java.sql")), reads),
                run("exported to this one", "use", closed().exports("b", Set.of("a")), reads),
                run("an open module", "use", ModuleDescriptor.newOpenModule("b").packages(Set.of("b")), reads),
                run("exported later", "use", closed(), (controller, a, b) -> controller.addReads(a, b).addExports(b, "b", a)),
                run("an unnamed module that is not read", "useUnnamed", closed(), nothing),
                run("one that is", "useUnnamed", closed(),
                        (controller, a, b) -> controller.addReads(a, b.getClassLoader().getUnnamedModule())));

        System.out.println("a package that the unnamed module already has");
        ClassLoader one = Scenarios.loaderOf(CLASSES);
        one.loadClass("a.User");
        try {
            define(one, one, closed());
        } catch (LayerInstantiationException e) {
            Scenarios.showFailure(e);
        }
        System.gc();
        System.out.println("loaders left: " + loaders.stream().filter(loader -> loader.get() != null).count());
        run("after unloading", "use", closed().exports("b"), reads);
    }
}
