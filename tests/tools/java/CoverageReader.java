import java.io.File;
import org.jacoco.core.analysis.*;
import org.jacoco.core.tools.ExecFileLoader;

/** Prints how many lines of each method JaCoCo saw run. Arguments: its data file, and a class file. */
public class CoverageReader {
    public static void main(String[] args) throws Exception {
        ExecFileLoader data = new ExecFileLoader();
        data.load(new File(args[0]));
        CoverageBuilder coverage = new CoverageBuilder();
        new Analyzer(data.getExecutionDataStore(), coverage).analyzeAll(new File(args[1]));
        for (IClassCoverage type : coverage.getClasses())
            for (IMethodCoverage method : type.getMethods())
                System.out.println(method.getName() + " " + method.getLineCounter().getCoveredCount() + "/"
                                   + method.getLineCounter().getTotalCount());
    }
}
