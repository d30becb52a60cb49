@groovy.transform.Canonical
class Item {
    String name
    BigDecimal price
    def methodMissing(String method, arguments) { "$name cannot $method $arguments" }
}
trait Loud { String shout() { toString().toUpperCase() } }

def items = ['fig', 'pear', 'plum'].withIndex().collect { name, i -> new Item(name, (i + 1) / 4) }
println items.groupBy { it.name.size() }.collectEntries { size, group -> [size, group*.price.sum()] }
println items[0].fly(1, 2)
println((items[1] as Loud).shout().size() > 0)
Integer.metaClass.factorial = { -> (1G..delegate).inject { a, b -> a * b } }
println 25.factorial()
new groovy.xml.MarkupBuilder().shop { items.each { item(name: it.name, it.price) } }
try {
    assert items.size() == 2
} catch (AssertionError failure) {
    println failure.message
}
