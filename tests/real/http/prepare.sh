keytool -genkeypair -keyalg EC -keystore keys.p12 -storepass password -dname CN=test -ext san=ip:127.0.0.1 2>/dev/null
