# The C# binding is installed as source, which is how Unity and Godot projects take it.
install(DIRECTORY bindings/csharp/Populace/ DESTINATION "${CMAKE_INSTALL_DATAROOTDIR}/populace/csharp")
