using System;

namespace Populace
{
    // What the library asks of the game, and who is near enough to need a body.
    public sealed unsafe partial class World
    {
        public void SetOwned(Owned owned) => Native.populace_set_owned(handle, owned).Check();

        /// <summary>All that wait. You may answer them while you go through them.</summary>
        public View<RequestInfo> GetRequests()
        {
            RawArray requests;
            return Lend(Native.populace_get_requests(handle, &requests), &requests, at => *(RequestInfo*)at);
        }

        /// <summary>False if the request no longer waits.</summary>
        public bool TryGetRequest(Request request, out RequestInfo info)
        {
            var found = RequestInfo.Init();
            Status status = Native.populace_get_request(handle, request, &found);
            info = found;
            return status.Unless(Status.NotFound);
        }

        /// <summary>False if the request no longer waits, which you can ignore.</summary>
        public bool Answer(Request request, Outcome outcome) =>
            Native.populace_answer(handle, request, outcome).Unless(Status.NotFound);

        /// <summary>False if the request no longer waits.</summary>
        public bool Extend(Request request, double gameSeconds) =>
            Native.populace_extend(handle, request, gameSeconds).Unless(Status.NotFound);

        /// <summary>Ok; NotFound if it no longer waits; or Refused if that is ruled out, and it still waits.</summary>
        public Status Choose(Request request, int activity)
        {
            Status status = Native.populace_choose(handle, request, activity);
            if (status != Status.NotFound && status != Status.Refused) status.Check();
            return status;
        }

        /// <summary>Adds or moves an observer. A null area means outdoors.</summary>
        public void SetObserver(uint index, Point position, float radius, string area = null)
        {
            var def = ObserverDef.Init();
            def.Position = position;
            def.Radius = radius;
            def.Area = new Text(Utf8(area));
            Native.populace_set_observer(handle, index, &def).Check();
        }

        /// <summary>With a view and tiers. Its Size and Area are filled in.</summary>
        public void SetObserver(uint index, ObserverDef def, string area = null)
        {
            def.Size = (uint)sizeof(ObserverDef);
            def.Area = new Text(Utf8(area));
            Native.populace_set_observer(handle, index, &def).Check();
        }

        public void FillScene() => Native.populace_fill_scene(handle).Check();

        public void ReportSeen(Person[] people, int count)
        {
            CheckCount(people, count);
            fixed (Person* first = people) Native.populace_report_seen(handle, first, (UIntPtr)count).Check();
        }

        public void SetMover(Person person, Mover mover) => Native.populace_set_mover(handle, person, mover).Check();

        public void SetObstacle(uint key, Point position, float radius, Point velocity, string area = null)
        {
            var def = ObstacleDef.Init();
            def.Position = position;
            def.Radius = radius;
            def.Velocity = velocity;
            def.Area = new Text(Utf8(area));
            Native.populace_set_obstacle(handle, key, &def).Check();
        }

        public void RemoveObstacle(uint key) => Native.populace_set_obstacle(handle, key, null).Check();

        public void RemoveObserver(uint index) => Native.populace_set_observer(handle, index, null).Check();

        public void SetStreamed(string area, bool streamed) =>
            Native.populace_set_streamed(handle, Utf8(area), Byte(streamed)).Check();

        public View<Body> GetBodies()
        {
            RawArray bodies;
            return Lend(Native.populace_get_bodies(handle, &bodies), &bodies, at => *(Body*)at);
        }

        /// <summary>False if they have no body.</summary>
        public bool ReleaseBody(Person person) => Native.populace_release_body(handle, person).Unless(Status.NotFound);

        /// <summary>Reports the first `count` poses, and fills in their Size.</summary>
        public void ReportPoses(BodyPose[] poses, int count)
        {
            CheckCount(poses, count);
            fixed (BodyPose* first = poses)
            {
                for (int i = 0; i < count; ++i) first[i].Size = (uint)sizeof(BodyPose);
                Native.populace_report_poses(handle, first, (UIntPtr)count).Check();
            }
        }

        /// <summary>One for each of the first `count` people.</summary>
        public View<Record> GetRecords(Person[] people, int count)
        {
            CheckCount(people, count);
            RawArray records;
            Status status;
            fixed (Person* first = people)
            {
                status = Native.populace_get_records(handle, first, (UIntPtr)count, &records);
            }
            return Lend(status, &records, at => *(Record*)at);
        }

        static void CheckCount(Array array, int count)
        {
            if (array == null) throw new ArgumentNullException(nameof(array));
            if (count < 0 || count > array.Length) throw new ArgumentOutOfRangeException(nameof(count));
        }
    }
}
