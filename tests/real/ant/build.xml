<project default="run">
  <target name="generate">
    <echo file="Template.txt">public class Hello { public static void main(String[] a) { System.out.println("@TEXT@"); } }</echo>
    <copy file="Template.txt" tofile="src/Hello.java"><filterset><filter token="TEXT" value="built"/></filterset></copy>
  </target>
  <target name="pack" depends="generate">
    <mkdir dir="classes"/>
    <javac srcdir="src" destdir="classes" includeantruntime="false"/>
    <jar destfile="hello.jar" basedir="classes"><manifest><attribute name="Main-Class" value="Hello"/></manifest></jar>
    <checksum file="classes/Hello.class" algorithm="SHA-256"/>
  </target>
  <target name="run" depends="pack">
    <java jar="hello.jar" fork="true" failonerror="true"/>
    <delete file="hello.jar"/>
  </target>
</project>
