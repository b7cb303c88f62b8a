using System;
using System.Collections;
using System.Collections.Generic;

namespace Populace
{
    /// <summary>
    /// An array that belongs to the world, read in place by its stride. A foreach over it makes no garbage.
    /// One that a method of World returns throws if it is read after the library may have reused its memory.
    /// </summary>
    public unsafe struct View<T> : IReadOnlyList<T>
    {
        readonly RawArray array;
        // C# 7.2 has no pointer to a T, so whoever knows the type reads it.
        readonly Func<IntPtr, T> read;
        readonly Lease lease;
        readonly long term;

        public View(RawArray array, Func<IntPtr, T> read) : this(array, read, null) { }

        internal View(RawArray array, Func<IntPtr, T> read, Lease lease)
        {
            this.array = array;
            this.read = read;
            this.lease = lease;
            term = lease == null ? 0 : lease.Term;
        }

        public int Count => checked((int)(ulong)array.Count);

        public T this[int index]
        {
            get
            {
                if (lease != null) lease.Check(term);
                if (index < 0 || index >= Count) throw new ArgumentOutOfRangeException(nameof(index));
                T item = read((IntPtr)((byte*)array.Items + (ulong)index * (ulong)array.Stride));
                GC.KeepAlive(lease);
                return item;
            }
        }

        public T[] ToArray()
        {
            var items = new T[Count];
            for (int i = 0; i < items.Length; ++i) items[i] = this[i];
            return items;
        }

        public Enumerator GetEnumerator() => new Enumerator(this);
        IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

        public struct Enumerator : IEnumerator<T>
        {
            View<T> view;
            int index;

            internal Enumerator(View<T> view)
            {
                this.view = view;
                index = -1;
            }

            public T Current => view[index];
            object IEnumerator.Current => Current;
            public bool MoveNext() => ++index < view.Count;
            public void Reset() => index = -1;
            public void Dispose() { }
        }
    }

    /// <summary>The memory behind one function's results. A view may be read only in the term that made it.</summary>
    sealed class Lease
    {
        readonly WorldHandle world;
        readonly string method;
        public long Term;

        public Lease(WorldHandle world, string method)
        {
            this.world = world;
            this.method = method;
        }

        public void Check(long term)
        {
            if (world.IsClosed) throw new ObjectDisposedException(nameof(World));
            if (term == Term) return;
            throw new InvalidOperationException(
                $"The result of {method} ended with a later call of it, a step, a reload or a change of the map. " +
                "Ask again, or keep a copy from ToArray.");
        }
    }
}
