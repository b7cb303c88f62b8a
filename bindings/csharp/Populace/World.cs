using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

namespace Populace
{
    /// <summary>
    /// A running population. Use it from one thread at a time. Each method is the C function of the same name, whose
    /// comment is in <see cref="Native"/>. Misuse throws; a failure that a correct game can meet returns false.
    /// </summary>
    public sealed unsafe partial class World : IDisposable
    {
        readonly WorldHandle handle;
        readonly Arena scratch = new Arena();
        readonly TextTable texts = new TextTable();
        readonly Dictionary<string, Lease> leases = new Dictionary<string, Lease>();

        public World(WorldOptions options)
        {
            try
            {
                using (var loader = new Loader())
                {
                    WorldDef def = loader.Define(options);
                    Diagnostics = loader.Finish(Native.populace_create_world(&def, out handle), nameof(World));
                }
            }
            catch
            {
                handle?.Dispose();
                scratch.Dispose();
                texts.Dispose();
                throw;
            }
        }

        /// <summary>For calls to Native. Views do not know when those have ended them.</summary>
        public WorldHandle Handle => handle;

        /// <summary>The warnings and repairs of the last load that succeeded.</summary>
        public IReadOnlyList<Diagnostic> Diagnostics { get; private set; }

        /// <summary>Gives it other content or, with Save set, loads that. If it throws, nothing has changed.</summary>
        public void Reload(WorldOptions options)
        {
            using (var loader = new Loader())
            {
                WorldDef def = loader.Define(options);
                Diagnostics = loader.Finish(Native.populace_reload(EndViews(), &def), nameof(Reload));
            }
        }

        public void Dispose()
        {
            handle.Dispose();
            if (sightContext.IsAllocated) sightContext.Free();
            scratch.Dispose();
            texts.Dispose();
        }

        /// <summary>The same string for the same text. The world keeps each, so this is for words that recur.</summary>
        public string GetString(Text text) => Texts.StringOf(text);

        /// <summary>Text for a struct, such as the area of a pose. It lasts as long as the world.</summary>
        public Text GetText(string text) => Texts.TextOf(text);

        public WorldInfo GetInfo()
        {
            var info = WorldInfo.Init();
            Native.populace_get_world(handle, &info).Check();
            return info;
        }

        public string[] GetNames(Table table)
        {
            View<Text> names = Names(table);
            var strings = new string[names.Count];
            for (int i = 0; i < strings.Length; ++i) strings[i] = GetString(names[i]);
            return strings;
        }

        /// <summary>Null for the index -1, which means none.</summary>
        public string GetName(Table table, int index) => index == -1 ? null : GetString(Names(table)[index]);

        /// <summary>Throws for an unknown name. Indices may change with a reload.</summary>
        public int GetIndex(Table table, string name)
        {
            View<Text> names = Names(table);
            for (int i = 0; i < names.Count; ++i)
            {
                if (GetString(names[i]) == name) return i;
            }
            throw new ArgumentException($"There is no \"{name}\" among the world's {table}.", nameof(name));
        }

        /// <summary>False if the definition has neither tags nor user data.</summary>
        public bool TryGetLabels(string section, string key, out Labels labels)
        {
            var found = Labels.Init();
            Status status = Native.populace_get_labels(handle, Utf8(section), AlsoUtf8(key), &found);
            labels = found;
            return status.Unless(Status.NotFound);
        }

        public void Step(double playSeconds)
        {
            Native.populace_step(EndViews(), playSeconds).Check();
            RethrowFromSight();
        }

        public void Skip(double gameSeconds) => Native.populace_skip(EndViews(), gameSeconds).Check();
        public void SkipTo(double gameTime) => Native.populace_skip_to(EndViews(), gameTime).Check();

        /// <summary>Wakes about `budget` people. Call it again until it returns true.</summary>
        public bool SkipToward(double gameTime, uint budget)
        {
            Bool reached;
            Native.populace_skip_toward(EndViews(), gameTime, budget, &reached).Check();
            return reached;
        }

        public void SetScale(double scale) => Native.populace_set_scale(handle, scale).Check();

        /// <summary>Null hands the weather back to the world.</summary>
        public void SetWeather(string weather) => Native.populace_set_weather(handle, Utf8(weather)).Check();

        public EnvironmentInfo GetEnvironment()
        {
            var environment = EnvironmentInfo.Init();
            Native.populace_get_environment(handle, &environment).Check();
            return environment;
        }

        /// <summary>The game seconds in a duration such as "1h30min".</summary>
        public static double ParseDuration(string text)
        {
            using (var loader = new Loader())
            {
                double seconds;
                byte* bytes = loader.Arena.Copy(text).Bytes;
                Status status = Native.populace_parse_duration(bytes, &seconds, Loader.Log, loader.Context);
                loader.Finish(status, nameof(ParseDuration));
                return seconds;
            }
        }

        /// <summary>As ParseTime, and also a date of this world's calendar, such as "autumn 3 10:00".</summary>
        public double ParseDate(string text)
        {
            using (var loader = new Loader())
            {
                double time;
                byte* bytes = loader.Arena.Copy(text).Bytes;
                loader.Finish(
                    Native.populace_parse_date(handle, bytes, &time, Loader.Log, loader.Context), nameof(ParseDate));
                return time;
            }
        }

        /// <summary>The game time of a moment such as "day 2 18:30".</summary>
        public static double ParseTime(string text)
        {
            using (var loader = new Loader())
            {
                double time;
                byte* bytes = loader.Arena.Copy(text).Bytes;
                loader.Finish(Native.populace_parse_time(bytes, &time, Loader.Log, loader.Context), nameof(ParseTime));
                return time;
            }
        }

        public ulong GetHash()
        {
            ulong hash;
            Native.populace_get_hash(handle, &hash).Check();
            return hash;
        }

        public byte[] Save()
        {
            TrySave(null, out int size);
            var save = new byte[size];
            TrySave(save, out size);
            return save;
        }

        /// <summary>Saves into a buffer of yours. False if it is too small; `size` is the save's either way.</summary>
        public bool TrySave(byte[] buffer, out int size)
        {
            UIntPtr needed;
            fixed (byte* bytes = buffer)
            {
                Status status = Native.populace_save(handle, (IntPtr)bytes, (UIntPtr)(buffer?.Length ?? 0), &needed);
                bool saved = status.Unless(Status.TooSmall);
                size = checked((int)(ulong)needed);
                return saved;
            }
        }

        /// <summary>With no person, it is everyone's events of that kind.</summary>
        public void Listen(EventKind kind, Person person = default(Person), bool once = false) =>
            Native.populace_listen(handle, kind, person, Byte(once)).Check();

        public void StopListening(EventKind kind, Person person = default(Person)) =>
            Native.populace_stop_listening(handle, kind, person).Check();

        /// <summary>Those of the last step or skip, in order.</summary>
        public View<WorldEvent> GetEvents()
        {
            RawArray events;
            return Lend(Native.populace_get_events(handle, &events), &events, at => *(WorldEvent*)at);
        }

        TextTable Texts
        {
            get
            {
                if (handle.IsClosed) throw new ObjectDisposedException(nameof(World));
                return texts;
            }
        }

        View<Text> Names(Table table)
        {
            RawArray names;
            Native.populace_get_names(handle, table, &names).Check(nameof(GetNames));
            return new View<Text>(names, at => *(Text*)at);
        }

        static byte Byte(bool flag) => flag ? (byte)1 : (byte)0;

        // A call's first text drops those of the call before; its others go beside it.
        byte* Utf8(string text) => scratch.Clear().Copy(text).Bytes;
        byte* AlsoUtf8(string text) => scratch.Copy(text).Bytes;

        View<T> Lend<T>(Status status, RawArray* array, Func<IntPtr, T> read, [CallerMemberName] string method = null)
        {
            if (!leases.TryGetValue(method, out Lease lease)) leases.Add(method, lease = new Lease(handle, method));
            ++lease.Term;
            status.Check(method);
            return new View<T>(*array, read, lease);
        }

        // The handle, for a call that ends every array.
        WorldHandle EndViews()
        {
            foreach (KeyValuePair<string, Lease> lease in leases) ++lease.Value.Term;
            return handle;
        }
    }
}
