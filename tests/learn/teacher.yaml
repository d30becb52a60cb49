# A teacher's own lesson, with text that must stay text.
lesson:
  title: "</title><script>document.title = 'broken'</script>"
  parts:
    - case: it greets
      text: "<img src=x onerror=\"document.title = 'broken'\"> \e[2J"
      ask: What does it print?
      choices: [hello, goodbye]
      answer: 1
cases:
  - name: it greets
    program:
      java: |
        public class Hello {
            public static void main(String[] args) {
                String text = "hello </script> \0 \ud800";
                System.out.println(text);
            }
        }
    expect: {stdout: hello}
