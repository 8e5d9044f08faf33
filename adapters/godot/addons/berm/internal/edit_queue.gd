@tool
extends RefCounted
## Runs edits on Godot's worker threads, one at a time and in order.


class Job:
	signal finished(outcome: Dictionary)

	var work: Callable
	var outcome := {}
	var task := -1


## The first is running.
var _jobs: Array[Job] = []


## The signal comes on the main thread.
func add(work: Callable) -> Signal:
	var job := Job.new()
	job.work = work
	_jobs.append(job)
	if _jobs.size() == 1:
		_start(job)
	return job.finished


func wait_for_all() -> void:
	while not _jobs.is_empty():
		_finish(_jobs[0])


## Waits for the one that is running, and drops the others.
func abandon() -> void:
	_jobs.resize(mini(_jobs.size(), 1))
	wait_for_all()


func _start(job: Job) -> void:
	job.task = WorkerThreadPool.add_task(_run.bind(job), false, "Berm's edit")


func _run(job: Job) -> void:
	job.outcome = job.work.call()
	_finish.call_deferred(job)


func _finish(job: Job) -> void:
	if _jobs.is_empty() or _jobs[0] != job:
		return
	WorkerThreadPool.wait_for_task_completion(job.task)
	_jobs.pop_front()
	if not _jobs.is_empty():
		_start(_jobs[0])
	_announce.call_deferred(job)


func _announce(job: Job) -> void:
	job.finished.emit(job.outcome)
