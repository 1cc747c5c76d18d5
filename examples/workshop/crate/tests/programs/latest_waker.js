// JavaScript has no polling of its own, so this is the slot written out.
const slot = { waker: null };
const poll = (waker) => {
  slot.waker = waker;
  console.log('pending');
};
poll(() => console.log('the old waker is called'));
poll(() => console.log('the new waker is called'));
slot.waker();
