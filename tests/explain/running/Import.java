// An in-memory H2 database takes rows without end.
// flags: -Xmx16m
// expect: cause:     a leak
// expect: suspect:
// expect: DefaultRow.data
// expect: allocated: Import.main(Import.java:16)
// expect: Largest holders
import java.sql.*;

public class Import {
    public static void main(String[] args) throws SQLException {
        Connection database = new org.h2.Driver().connect("jdbc:h2:mem:", new java.util.Properties());
        database.createStatement().execute("create table notes(text varchar)");
        PreparedStatement insert = database.prepareStatement("insert into notes values (?)");
        for (int i = 0;; i++) {
            insert.setString(1, Integer.toString(i).repeat(2000));
            insert.execute();
        }
    }
}
