using System;
using System.Collections.Generic;
using System.IO;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Text;

namespace Populace
{
    /// <summary>A world file. One without bytes is asked of WorldOptions.ReadFile.</summary>
    public sealed class SourceFile
    {
        public SourceFile(string name, byte[] bytes = null)
        {
            Name = name;
            Bytes = bytes;
        }

        public string Name { get; }
        public byte[] Bytes { get; }

        public static SourceFile FromText(string name, string text) =>
            new SourceFile(name, Encoding.UTF8.GetBytes(text));

        /// <summary>The .toml files of a folder, in an order that is the same on every platform.</summary>
        public static SourceFile[] FromFolder(string folder)
        {
            string[] paths = Directory.GetFiles(folder, "*.toml");
            Array.Sort(paths, StringComparer.Ordinal);
            return Array.ConvertAll(paths, path => new SourceFile(Path.GetFileName(path), File.ReadAllBytes(path)));
        }
    }

    /// <summary>What a world is made from. Only the files are required.</summary>
    public sealed class WorldOptions
    {
        public SourceFile[] Files;
        /// <summary>Add-ons and mods, applied in order after the files.</summary>
        public SourceFile[][] Packs;
        /// <summary>Each "KEY=VALUE".</summary>
        public string[] Settings;
        /// <summary>Null for the save's or the world's.</summary>
        public ulong? Seed;
        /// <summary>Scales the population; 0 leaves it as saved or written.</summary>
        public uint People;
        /// <summary>A save to carry on from. The content may have changed since.</summary>
        public byte[] Save;
        /// <summary>Gives the bytes of a file by its name, or null if it cannot.</summary>
        public Func<string, byte[]> ReadFile;
        /// <summary>
        /// The fields that have no counterpart here, such as the hooks for tasks and memory. Their delegates must be
        /// static and outlive the world.
        /// </summary>
        public WorldDef Raw;
    }

    /// <summary>One call that reads text: the native copies of its arguments, and what its hooks were told.</summary>
    sealed unsafe class Loader : IDisposable
    {
        // The fields keep the delegates, and so their native entry points, from being collected.
        static readonly LogHook LogDelegate = OnLog;
        static readonly FileHook FileDelegate = OnReadFile;
        public static readonly IntPtr Log = Marshal.GetFunctionPointerForDelegate(LogDelegate);
        static readonly IntPtr ReadFile = Marshal.GetFunctionPointerForDelegate(FileDelegate);

        public readonly Arena Arena = new Arena();
        readonly List<Diagnostic> diagnostics = new List<Diagnostic>();
        GCHandle self;
        Func<string, byte[]> readFile;
        // An exception must not unwind through native frames, so it waits here until the call has returned.
        Exception thrown;

        public Loader() { self = GCHandle.Alloc(this); }

        public IntPtr Context => GCHandle.ToIntPtr(self);

        public WorldDef Define(WorldOptions options)
        {
            if (options == null) throw new ArgumentNullException(nameof(options));
            SourceFile[][] packs = options.Packs ?? Array.Empty<SourceFile[]>();
            string[] settings = options.Settings ?? Array.Empty<string>();
            Pack files = Copy(options.Files);
            readFile = options.ReadFile;

            WorldDef def = options.Raw;
            def.Size = (uint)sizeof(WorldDef);
            def.Version = Native.Version;
            def.Files = files.Files;
            def.FileCount = files.FileCount;
            def.Packs = (Pack*)Arena.Take(packs.Length, sizeof(Pack));
            def.PackCount = (UIntPtr)packs.Length;
            for (int i = 0; i < packs.Length; ++i) def.Packs[i] = Copy(packs[i]);
            def.Settings = (Text*)Arena.Take(settings.Length, sizeof(Text));
            def.SettingCount = (UIntPtr)settings.Length;
            for (int i = 0; i < settings.Length; ++i) def.Settings[i] = Arena.Copy(settings[i]);
            def.Seed = options.Seed ?? 0;
            def.HasSeed = options.Seed.HasValue;
            def.People = options.People;
            def.Save = Arena.Copy(options.Save);
            def.SaveSize = (UIntPtr)(options.Save?.Length ?? 0);
            def.Log = Log;
            def.ReadFile = readFile == null ? IntPtr.Zero : ReadFile;
            def.LogContext = def.FileContext = Context;
            return def;
        }

        /// <summary>Throws if the call or a hook failed, and else gives the warnings and repairs.</summary>
        public IReadOnlyList<Diagnostic> Finish(Status status, string call)
        {
            if (thrown != null) ExceptionDispatchInfo.Capture(thrown).Throw();
            if (status != Status.Ok) throw new PopulaceException(status, call, diagnostics);
            return diagnostics;
        }

        public void Dispose()
        {
            self.Free();
            Arena.Dispose();
        }

        Pack Copy(SourceFile[] files)
        {
            if (files == null) return default(Pack);
            var copies = (WorldFile*)Arena.Take(files.Length, sizeof(WorldFile));
            for (int i = 0; i < files.Length; ++i) copies[i] = Copy(Arena.Copy(files[i].Name), files[i].Bytes);
            return new Pack { Files = copies, FileCount = (UIntPtr)files.Length };
        }

        WorldFile Copy(Text name, byte[] bytes) =>
            new WorldFile { Name = name, Bytes = Arena.Copy(bytes), Size = (UIntPtr)(bytes?.Length ?? 0) };

        [MonoPInvokeCallback(typeof(LogHook))]
        static void OnLog(IntPtr context, Message* message)
        {
            var loader = (Loader)GCHandle.FromIntPtr(context).Target;
            try
            {
                loader.diagnostics.Add(new Diagnostic(*message));
            }
            catch (Exception exception)
            {
                loader.thrown = loader.thrown ?? exception;
            }
        }

        [MonoPInvokeCallback(typeof(FileHook))]
        static byte OnReadFile(IntPtr context, WorldFile* file)
        {
            var loader = (Loader)GCHandle.FromIntPtr(context).Target;
            try
            {
                byte[] bytes = loader.readFile(file->Name.ToString());
                if (bytes == null) return 0;
                *file = loader.Copy(file->Name, bytes);
                return 1;
            }
            catch (Exception exception)
            {
                loader.thrown = loader.thrown ?? exception;
                return 0;
            }
        }
    }
}
