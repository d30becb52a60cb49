# The JDK's HTTP server answers its two clients on loopback, plain and over TLS.
java -cp "$prepared" -Djavax.net.ssl.{key,trust}Store="$prepared/keys.p12" -Djavax.net.ssl.{key,trust}StorePassword=password Exchange
