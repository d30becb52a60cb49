function* primes() {
    var found = [];
    for (var n = 2; ; n++) {
        if (found.every(p => n % p)) {
            found.push(n);
            yield n;
        }
    }
}
var first = [];
for (var p of primes()) if (first.push(p) == 100) break;
print(JSON.stringify({last: first.slice(-3), sum: first.reduce((a, b) => a + b), third: 1 / 3}));
print("2024-02-29".replace(/(\d+)-(\d+)-(\d+)/, "$3.$2.$1"), new Date(0).toISOString());
var list = new java.util.ArrayList(["pear", "fig", "apple"]);
java.util.Collections.sort(list, (a, b) => a.length - b.length);
var thread = new JavaAdapter(java.lang.Thread, {run: () => print("in a thread", list)});
thread.start();
thread.join();
try { java.lang.Integer.parseInt("x"); } catch (e) { print(e.javaException); }
try { null.field; } catch (e) { print(e.name, e.lineNumber); }
