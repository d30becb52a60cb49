# Jython compiles and runs Python that uses its standard library and extends Java classes.
# jars: jython
java -cp "$jars" -Dpython.home=/usr/share/jython -Dpython.cachedir.skip=true org.python.util.jython -B -S - <<'PYTHON'
import itertools, re, threading
from java.util import Comparator, TreeSet

class ByLength(Comparator):
    def compare(self, a, b):
        return len(a) - len(b)

words = TreeSet(ByLength())
for word in re.findall(r"\w+", "a quick brown fox"):
    words.add(word)
print words, 3 ** 100, list(itertools.permutations("abc", 2))
worker = threading.Thread(target=lambda: words.add("threaded"))
worker.start()
worker.join()
try:
    print "%s %.3f" % (words.last(), 1 / 0)
except ZeroDivisionError as error:
    print words, error
PYTHON
