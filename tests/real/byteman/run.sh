# Byteman applies rules to a class as it loads, and to one of the JDK's that was loaded before it.
# jars: byteman
java "-javaagent:$jars=script:$here/rules.btm,boot:$jars" -Dorg.jboss.byteman.transform.all -cp "$prepared" Account
