using System;
using System.Runtime.InteropServices;

namespace Populace
{
    /// <summary>The C API as it is, under its own names. <see cref="World"/> is the safe way to call it.</summary>
    public static partial class Native
    {
#if (UNITY_IOS || UNITY_WEBGL) && !UNITY_EDITOR
        // These platforms link the static library into the player.
        const string Library = "__Internal";
#else
        const string Library = "populace";
#endif
    }

    /// <summary>Owns a populace_world, and keeps it from being destroyed during a call.</summary>
    public sealed class WorldHandle : SafeHandle
    {
        public WorldHandle() : base(IntPtr.Zero, true) { }

        public override bool IsInvalid => handle == IntPtr.Zero;

        protected override bool ReleaseHandle()
        {
            Native.populace_destroy_world(handle);
            return true;
        }
    }

    /// <summary>C's one-byte bool. A struct with a field of C#'s own would not be blittable.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public struct Bool
    {
        internal byte Value;

        public static implicit operator bool(Bool flag) => flag.Value != 0;
        public static implicit operator Bool(bool flag) => new Bool { Value = flag ? (byte)1 : (byte)0 };
        public override string ToString() => (Value != 0).ToString();
    }

    public partial struct Point
    {
        public Point(float x, float y, float z = 0)
        {
            X = x;
            Y = y;
            Z = z;
        }

        public override string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Holder
    {
        public static Holder World => default(Holder);
        public static implicit operator Holder(Person person) => new Holder { Person = person };
        public static implicit operator Holder(Place place) => new Holder { Place = place };
    }

    public unsafe partial struct Explanation
    {
        /// <summary>The weighted votes for one of Options, one for each of Voters.</summary>
        public View<float> VotesFor(Option option)
        {
            UIntPtr count = option.Votes == null ? UIntPtr.Zero : voters.Count;
            var votes = new RawArray { Items = (IntPtr)option.Votes, Count = count, Stride = (UIntPtr)sizeof(float) };
            return new View<float>(votes, at => *(float*)at);
        }
    }

    /// <summary>The struct of the headers whose layout this one has.</summary>
    [AttributeUsage(AttributeTargets.Struct)]
    sealed class CNameAttribute : Attribute
    {
        public CNameAttribute(string name) { Name = name; }

        public string Name { get; }
    }

    /// <summary>Has an AOT compiler make a native entry point. They know it by name, so no engine is needed.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type delegateType) { DelegateType = delegateType; }

        public Type DelegateType { get; }
    }
}
