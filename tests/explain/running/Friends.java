// Gson is given two objects that refer to each other.
// expect: which comes back to the same Friends$Person
// expect: suspect:   com.google.gson
// expect: called from Friends.main(Friends.java:16)
import com.google.gson.Gson;

public class Friends {
    static class Person {
        Person friend;
    }

    public static void main(String[] args) {
        Person ada = new Person();
        ada.friend = new Person();
        ada.friend.friend = ada;
        new Gson().toJson(ada);
    }
}
