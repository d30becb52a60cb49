javac -J-XX:TieredStopAtLevel=1 -d app --module-version 1.2 "$here"/src/app/module-info.java "$here"/src/app/demo/*.java
javac -J-XX:TieredStopAtLevel=1 -d patch "$here"/src/patch/demo/Text.java
jar --create --file app.jar --main-class demo.Main -C app .
