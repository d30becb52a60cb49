# The JDK's larger libraries each do a typical job.
java -Djava.awt.headless=true -cp "$prepared" Libraries
