using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Populace
{
    /// <summary>
    /// A pointer to UTF-8 that ends in a zero, or null. Text in a result lasts as long as that result's arrays.
    /// </summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Text
    {
        public readonly byte* Bytes;

        public Text(byte* bytes) { Bytes = bytes; }

        public bool IsNull => Bytes == null;

        internal int Length
        {
            get
            {
                int length = 0;
                while (Bytes[length] != 0) ++length;
                return length;
            }
        }

        /// <summary>A new string, or null. World.GetString makes no garbage.</summary>
        public override string ToString() => IsNull ? null : Encoding.UTF8.GetString(Bytes, Length);
    }

    /// <summary>Native copies of a call's arguments. Its first block is used again, so it makes no garbage.</summary>
    sealed unsafe class Arena : SafeHandle
    {
        const int FirstBlock = 1024;
        static readonly Encoding StrictUtf8 = new UTF8Encoding(false, true);
        readonly List<IntPtr> overflow = new List<IntPtr>();
        int used;

        public Arena() : base(IntPtr.Zero, true) { SetHandle(Marshal.AllocHGlobal(FirstBlock)); }

        public override bool IsInvalid => handle == IntPtr.Zero;

        public Arena Clear()
        {
            foreach (IntPtr block in overflow) Marshal.FreeHGlobal(block);
            overflow.Clear();
            used = 0;
            return this;
        }

        /// <summary>Room that is aligned for any struct of the API, and never null.</summary>
        public void* Take(int count, int size)
        {
            if (IsClosed) throw new ObjectDisposedException(nameof(World));
            int bytes = checked(count * size + 7) & ~7;
            if (bytes <= FirstBlock - used)
            {
                used += bytes;
                return (byte*)handle + used - bytes;
            }
            IntPtr block = Marshal.AllocHGlobal(bytes);
            overflow.Add(block);
            return (void*)block;
        }

        public IntPtr Copy(byte[] bytes)
        {
            if (bytes == null) return IntPtr.Zero;
            var copy = (IntPtr)Take(bytes.Length, 1);
            Marshal.Copy(bytes, 0, copy, bytes.Length);
            return copy;
        }

        public Text Copy(string text)
        {
            if (text == null) return default(Text);
            if (text.IndexOf('\0') >= 0) throw new ArgumentException("Text for Populace cannot contain U+0000.");
            int length = StrictUtf8.GetByteCount(text);
            var bytes = (byte*)Take(length + 1, 1);
            fixed (char* chars = text) StrictUtf8.GetBytes(chars, text.Length, bytes, length);
            bytes[length] = 0;
            return new Text(bytes);
        }

        protected override bool ReleaseHandle()
        {
            Clear();
            Marshal.FreeHGlobal(handle);
            return true;
        }
    }

    /// <summary>Pairs each string with one lasting Text. It goes by content, as the library reuses addresses.</summary>
    sealed unsafe class TextTable : IEqualityComparer<Text>, IDisposable
    {
        readonly Arena arena = new Arena();
        readonly Dictionary<string, Text> texts = new Dictionary<string, Text>();
        readonly Dictionary<Text, string> strings;

        public TextTable() { strings = new Dictionary<Text, string>(this); }

        public Text TextOf(string value)
        {
            if (value == null) return default(Text);
            if (!texts.TryGetValue(value, out Text text))
            {
                text = arena.Copy(value);
                texts.Add(value, text);
                strings.Add(text, value);
            }
            return text;
        }

        public string StringOf(Text text)
        {
            if (text.IsNull) return null;
            return strings.TryGetValue(text, out string value) ? value : strings[TextOf(text.ToString())];
        }

        public bool Equals(Text a, Text b)
        {
            int i = 0;
            while (a.Bytes[i] != 0 && a.Bytes[i] == b.Bytes[i]) ++i;
            return a.Bytes[i] == b.Bytes[i];
        }

        public int GetHashCode(Text text)
        {
            int hash = 0;
            for (byte* at = text.Bytes; *at != 0; ++at) hash = unchecked(hash * 31 + *at);
            return hash;
        }

        public void Dispose() => arena.Dispose();
    }
}
