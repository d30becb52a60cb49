# Mockito's inline mock maker attaches an agent to its own VM, and mocks final classes that are already in use.
# jars: mockito-core byte-buddy byte-buddy-agent objenesis
mkdir mockito-extensions
echo mock-maker-inline >mockito-extensions/org.mockito.plugins.MockMaker
java -Djdk.attach.allowAttachSelf=true -Dsun.tools.attach.attachTimeout=100000 -cp "$jars:$prepared:." Mocks
