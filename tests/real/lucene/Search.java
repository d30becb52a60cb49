import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.document.*;
import org.apache.lucene.index.*;
import org.apache.lucene.queryparser.classic.QueryParser;
import org.apache.lucene.search.*;
import org.apache.lucene.store.*;

public class Search {
    static final String[] WORDS = "stack heap frame class loader thread monitor string buffer region error limit".split(" ");

    static void index(Directory directory) throws Exception {
        Random random = new Random(1);
        try (IndexWriter writer = new IndexWriter(directory, new IndexWriterConfig().setMaxBufferedDocs(200))) {
            for (int id = 0; id < 1000; id++) {
                String text = random.ints(3 + id % 20, 0, WORDS.length).mapToObj(i -> WORDS[i]).collect(Collectors.joining(" "));
                writer.addDocument(List.of(new TextField("text", text, Field.Store.YES), new IntPoint("id", id)));
            }
            writer.deleteDocuments(IntPoint.newRangeQuery("id", 100, 199));
            writer.forceMerge(1);
        }
    }

    public static void main(String[] args) throws Exception {
        try (Directory directory = new MMapDirectory(Path.of("index"))) {
            index(directory);
            IndexSearcher searcher = new IndexSearcher(DirectoryReader.open(directory));
            for (String text : List.of("heap -stack", "\"class loader\"~1", "thred~ AND mon*")) {
                Query query = new QueryParser("text", new StandardAnalyzer()).parse(text);
                System.out.println(query + ": " + searcher.count(query));
                for (ScoreDoc hit : searcher.search(query, 3).scoreDocs) System.out.println("  " + hit.score);
            }
        }
    }
}
